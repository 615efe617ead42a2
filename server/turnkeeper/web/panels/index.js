/**
 * Which panel goes where. A panel is a function from the table to what it shows, or to nothing when it has no business
 * on this screen. Adding one is a line here.
 */

import { addToTheTable } from "./add-creatures.js";
import { aimBar } from "./aim.js";
import { betweenFights, campaignOnTheWall, duringAFight } from "./campaign/index.js";
import { characterPicker } from "./character-picker.js";
import { crawlCard } from "./crawl/index.js";
import { meetingCard } from "./crawl/meeting.js";
import { actionStrip, creatureCard } from "./creature.js";
import { firstSteps } from "./first-steps.js";
import { gmRuling, gmTools } from "./gm-tools.js";
import { journeyCard } from "./journey.js";
import { lastRolls, latestNews, logPanel } from "./log.js";
import { mapPanel } from "./map.js";
import { orderPanel } from "./order.js";
import { overlandCard } from "./overland.js";
import { promptCards } from "./prompts.js";
import { setAsideNote } from "./ruling.js";
import { preparedScene, sceneInPlay } from "./scene.js";
import { sheetPanel } from "./sheet.js";
import { talkBox } from "./talk.js";
import { targetsBar } from "./targets.js";
import { endTurnButton, turnBanner } from "./turn.js";

export const PANELS = {
  /** Always in sight, above the rest. */
  banner: [turnBanner],
  /** The left column, or the Table tab. */
  order: [orderPanel, targetsBar, addToTheTable],
  /** The top of the middle column, or the Map tab. Both are there only while there is a map. */
  map: [mapPanel, actionStrip],
  /** The middle column, or the Play tab. */
  play: [
    preparedScene,
    gmTools,
    betweenFights,
    firstSteps,
    characterPicker,
    meetingCard,
    journeyCard,
    overlandCard,
    crawlCard,
    creatureCard,
    gmRuling,
    duringAFight,
    sceneInPlay,
  ],
  /** Below `play`, or the Sheet tab. */
  sheet: [sheetPanel],
  /** Always in sight, under the thumb. */
  dock: [latestNews, setAsideNote, aimBar, promptCards, endTurnButton],
  /** The right column, or the Log tab. */
  log: [logPanel, talkBox],
  /** The two halves of the shared screen. */
  wallLeft: [turnBanner, orderPanel],
  wallRight: [mapPanel, meetingCard, journeyCard, overlandCard, crawlCard, campaignOnTheWall, promptCards, lastRolls],
};
