// The shapes that club/web sends, for the type check. No phone loads this file.

interface Card {
  rank: string;
  suit: string;
  /** Whether a photograph left it in doubt. */
  doubtful?: boolean;
  /** Whether it decided its row of a duel. */
  lit?: boolean;
  /** Where it is in a picture of the table. */
  at?: Point | null;
}

/** Fractions of a picture's width and height. */
type Point = [number, number];

interface ReadHand {
  cards: Card[];
  at: Point;
}

/** This phone's picture of the table, with a hand for each seat: the nearest, and then clockwise. */
interface Shot {
  key: string;
  /** Under which it was last offered. */
  id?: string;
  picture: string;
  hands: Hand[];
  trouble: string;
}

/** A picture of the table that waits to be agreed. */
interface Pictured {
  id: string;
  by: string;
  pictures: string[];
  hands: { player: string; laid: Partial<Laid>; at: Point | null; water: number | null }[];
  missing: string[];
  /** Those who said no to an earlier one, and whose own yes it needs. */
  awaited: string[];
  /** The player opposite the photographer, and who should be on their left. */
  on_left: [string, string][];
  is_agreed: boolean;
}

interface Seat {
  player: string;
  in: boolean;
  phone: boolean;
  banker: boolean;
  bet: number;
}

interface Table {
  deal: number;
  key: string;
  title: string;
  terms: string;
  ended: boolean;
  version: string;
  seats: Seat[];
  bench: { player: string; phone: boolean }[];
  /** This phone's seats, the first that it took first, each with the hand that it sent. */
  mine: { player: string; sent: boolean; revision: number; hand: { laid: Partial<Laid>; remark: string } | null }[];
  /** Those who played, and have left the table. */
  left: string[];
  /** The players whose money this phone may see. */
  trusted: string[];
  /** Whether this phone has a seat at a table of the next round. */
  moved: boolean;
  /** The number to show the scorer, and whose seat this phone asks for. */
  asking: [string, string] | null;
  /** Each deal whose dispute by this phone is over, with the count of its answers. */
  answered: [number, number][];
  /** The identity and the name of everyone at the table. Someone who was merged has several. */
  players: [string, string][];
  shown: boolean;
  preview: Deal | null;
  pictured: Pictured | null;
  /** This phone's players who are asked about it, and whether each has sent another hand. */
  asked_of_picture: [string, boolean][];
  escapes: string[];
  may_answer: boolean;
  problems: string[];
  notices: string[];
  locked: boolean;
  horse: string | null;
  asks: { player: string; row: number; text: string; suits: [string, string][] }[];
  offers: { joker: boolean; declare: boolean; foul: boolean; surrender: boolean; photo: boolean };
  totals: Record<string, number>;
  money: Record<string, string>;
  kitty: number;
  last: Deal | null;
}

interface Deal {
  number: number;
  water: Record<string, number>;
  kitty: number;
  seats: ShownSeat[];
  transfers: { from: string; to: string; water: number; why: string }[];
  has_duels: boolean;
  calls: string[];
  events: string[];
  dispute: string | null;
  talk: { by: string; text: string; is_answer: boolean }[];
  notes: string[];
  pictures: string[];
  changes: { player: string; why: string; before: string[]; after: string[] }[];
}

interface Duel {
  one: string;
  other: string;
  water: number;
  rows: { sides: { cards: Card[]; flush: boolean; name: string }[]; winner: string; why: string }[];
  notes: string[];
  steps: { told: string; water: number; total: number }[];
}

interface ShownSeat {
  player: string;
  rows: { cards: Card[]; flush: boolean; name: string; place: string; best: boolean }[];
  fate: string;
  feats: string[];
}

interface Reading {
  rows: string[];
  special: string;
  foul: string;
  remark: string;
}

/** A deal, or with no number an adjustment. */
interface ListedLine {
  number: number | null;
  water: Record<string, number>;
  told: string[];
}

interface Summary {
  subtitle: string;
  standings: { place: number; player: string; water: number; money: string; feats: string }[];
  caution: string;
  bills: string[];
  mine: OwnPayment[];
  plan: { text: string; paid: boolean }[];
  rest: string;
  sections: { heading: string; lines: string[] }[];
  disputed: number[];
  seal: string;
}

interface PlayerPage {
  headline: string;
  trend: number[];
  /** The hands that its luck and play still wait for, as a count and in words. */
  to_weigh: number;
  weighing: string;
  sections: Summary["sections"];
  costliest: { told: string; ways: { label: string; rows: { cards: Card[]; flush: string }[] }[] }[];
  notes: string[];
}

interface OwnPayment {
  text: string;
  money: string;
  pays: boolean;
  paid?: boolean;
  code?: { picture: string; to: string; advice: string };
}

interface Call {
  method: string;
  path: string;
  body?: object;
}

interface Reply {
  status: number;
  body: {
    error?: string;
    /** The deal in hand, with a refusal of a request for another. */
    deal?: number;
    problems?: string[];
    marked?: number[];
    questions?: string[];
    row?: number | null;
    horse?: string | null;
    rows?: Card[][];
    trouble?: string;
    is_table?: boolean;
    picture?: string;
    hands?: (ReadHand | null)[];
    circle?: string[];
  };
}

/** What each button does, by the name in its `data-do`. */
type Actions = Record<string, (value: string) => unknown>;

/** What a hand shows. */
interface Laid {
  cards: Card[];
  flush: boolean[];
  claim: string;
  /** Foul, surrender or escape, which count in place of the cards. */
  word: string;
  /** The answer to whether it holds the horse, if that was asked. */
  horse: boolean | null;
}

/** A seat's hand in one deal, as this phone has it. */
interface Hand extends Laid {
  key: string;
  deal: number;
  player: string;
  /** The player's identity, which outlasts a rename. */
  identity?: string;
  revision: number;
  /** What the laptop has not yet answered. */
  pending: Call | null;
  /** Where it lies, if it is one of a picture of the table. */
  at?: Point;
  /** The second picture that filled it instead. */
  picture?: string;
  /** Something was sent, and the laptop has not said that it was taken back. */
  mayBeIn?: boolean;
  /** What a picture, or clearing, replaced. */
  before?: Laid;
  /** What it was replaced with, as typed. */
  replacement?: string;
  /** Its deal is over, and it has been set against what was booked. */
  isCompared?: boolean;
  /** Its player is yet to see that the deal is over, and what was booked in its place. */
  late?: { booked: string[] | null };
}

interface Stored {
  hands: Hand[];
  shot?: Shot;
  /** This phone followed its player here from the last round. */
  hasMoved?: boolean;
  suits: boolean;
  watching: boolean;
  /** The deal and the player whose hand was last on the pad. */
  at: string;
  /** By deal, a dispute's words that have not been sent. */
  complaints: Record<string, string>;
  /** By deal, the count of the scorer's answers that have been seen. */
  seen: Record<string, number>;
}
