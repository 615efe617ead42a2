/** The app's names for the entities and tables of life between fights. */

import type * as Wire from "../../../../protocol/turnkeeper.js";

export type Activity = Wire.ActivityView;
export type Project = Wire.ProjectView & { id: string };
/** Its figures are there only for the GM. */
export type Trap = Wire.TrapGlimpse & Partial<Wire.TrapView> & { id: string };
export type Npc = Wire.NpcGlimpse & Partial<Wire.NpcView> & { id: string };
export type Upkeep = Partial<Wire.UpkeepView>;

/** The rulebook's `tables.campaign`. */
export interface Figures {
  minutes: { conversation: number; dungeon_check: number };
  rests: Record<"short" | "long", { minutes: number; provisions: number }> & {
    ration: number;
    dc: number;
    camps: Record<string, number>;
  };
  hazards: string[];
  severities: string[];
  lifestyles: Record<string, string>;
  usual_lifestyle: string;
  settlements: Record<string, { toll: string }>;
  activities: Activity[];
}
