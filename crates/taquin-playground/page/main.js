// Joins the parts of the page.

import { button, say } from "./elements.js";
import { Game } from "./game.js";
import { Keeper } from "./keeper.js";
import { NewBoardPanel } from "./new-board.js";
import { PlayPanel } from "./play.js";
import { RacePanel } from "./race.js";
import { SolutionPanel } from "./solution.js";
import { Stepper } from "./stepper.js";
import init from "./taquin/tiles.js";

await init();
const game = new Game();
const play = new PlayPanel(game);
const keeper = new Keeper(game, () => play.reveal());
new NewBoardPanel(game, keeper, play);
new SolutionPanel(game, new Stepper(game, keeper, play));
new RacePanel(game);
keeper.openEntry();

button("share").onclick = () => {
  const link = keeper.share();
  say("status", "The address now leads to this position.");
  // A page that is not served securely has no clipboard, and a user may refuse it.
  navigator.clipboard?.writeText(link).then(() => say("status", "A link to this position is copied."), () => {});
};
