// The shapes that club/web sends, for the type check. No phone loads this file.

interface Card {
  rank: string;
  suit: string;
  /** Whether a photograph left it in doubt. */
  doubtful?: boolean;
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
  mine: { player: string; sent: boolean; revision: number }[];
  /** The identity and the name of everyone at the table. Someone who was merged has several. */
  players: [string, string][];
  shown: boolean;
  preview: Deal | null;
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
  seats: ShownSeat[];
  transfers: { from: string; to: string; water: number; why: string }[];
  calls: string[];
  events: string[];
  dispute: string | null;
  notes: string[];
  changes: { player: string; why: string; before: string[]; after: string[] }[];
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
  seal: string;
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
    questions?: string[];
    row?: number | null;
    horse?: string | null;
    rows?: Card[][];
    trouble?: string;
  };
}

/** A seat's hand in one deal, as this phone has it. */
interface Hand {
  key: string;
  player: string;
  /** The player's identity, which outlasts a rename. */
  identity?: string;
  cards: Card[];
  flush: boolean[];
  claim: string;
  revision: number;
  /** What the laptop has not yet answered. */
  pending: Call | null;
}
