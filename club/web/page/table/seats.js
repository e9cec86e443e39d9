// Taking a seat, giving one up, and asking the scorer for one.

import { agrees, ask, request, tell } from "../dialog.js";
import { box, button, make } from "../dom.js";
import { identityOf, save, stored } from "../hand/hands.js";
import { call } from "../net.js";
import { now, ownPlayers } from "../state.js";
import { say } from "../words.js";

/** Everyone whose seat a phone may have, with a word on why it is not free. */
function everyone() {
  const { seats, bench, left } = now.table;
  const present = [...seats, ...bench].map(({ player, phone }) => ({ player, note: phone ? say("taken") : "" }));
  return [...present, ...left.map((player) => ({ player, note: say("hasLeft") }))];
}

/** What a phone needs before it can play, or see its money. */
export function seatingView() {
  const { asking, ended, mine, trusted } = now.table;
  if (asking) {
    const told = box("h2", say("showNumber", { name: asking[1] }));
    return make(
      "section.panel.join",
      { role: "status" },
      told,
      box("p.number", asking[0]),
      button(".wide", ["stopAsking"], {}, say("close")),
    );
  }
  const untrusted = ended ? mine.filter(({ player }) => !trusted.includes(player)) : [];
  if (untrusted.length) {
    const { player } = untrusted[0];
    const told = box("p", say("untrusted", { name: player }));
    return box("section.panel.join", told, button(".main.wide", ["askFor", player], {}, say("askScorer")));
  }
  if (ownPlayers().length || stored.watching) return false;
  const names = everyone().map(({ player, note }) =>
    button(
      `${note ? "" : ".key"}.${player.length > 12 ? "long" : ""}`,
      ["join", player],
      {},
      player,
      note && box("small", note),
    ),
  );
  const watch = button(".wide", ["watch"], {}, say("watch"));
  return box("section.panel.join", box("h2", say("who")), box("div.names", ...names), watch);
}

/** @param {string} player a name or an identity */
async function join(player) {
  const reply = await call({ method: "POST", path: "api/join", body: { player } });
  if (reply?.status === 200) return;
  const why = reply?.body.error ?? say("unreached");
  if (reply?.status !== 403 && reply?.status !== 409) await tell(why);
  else if (
    await ask(why, [
      ["ask", say("askScorer"), ".main"],
      ["", say("close")],
    ])
  )
    await request("api/ask", { player });
}

/** @type {Actions} */
export const seating = {
  join,

  askFor: (player) => request("api/ask", { player }),

  stopAsking: () => request("api/stop-asking", {}),

  watch() {
    stored.watching = true;
    save();
  },

  async seats() {
    const own = ownPlayers();
    const offered = everyone().map((seat) => ({ ...seat, identity: identityOf(seat.player) ?? seat.player }));
    /** @type {[string, string, string][]} */
    const choices = offered.map(({ player, note, identity }) =>
      own.includes(player)
        ? [identity, `${player} · ${say("mine")}`, ".main"]
        : [identity, note ? `${player} · ${note}` : player, ""],
    );
    const player = await ask(say("seats"), [...choices, ["", say("close")]], box("p.soft", say("seatsAbout")));
    const name = offered.find(({ identity }) => identity === player)?.player;
    if (!name) return;
    if (!own.includes(name)) await join(player);
    else if (await agrees(say("giveUp", { name }))) await request("api/leave", { player });
  },
};
