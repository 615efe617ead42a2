/** The app's names for the entities of a dungeon crawl and an overland journey. */

import type * as Wire from "../../../../protocol/turnkeeper.js";

export type Crawl = Wire.CrawlView;
export type Meeting = Wire.MeetingView;
export type Overland = Wire.OverlandView;
export type EncounterTable = Wire.EncounterTableView & { id: string };
/** Its notes, and whether it has been found, are there only for the GM. */
export type Feature = Wire.FeatureGlimpse & Partial<Wire.FeatureView> & { id: string };
