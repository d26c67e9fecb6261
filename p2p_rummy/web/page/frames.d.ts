// These are the shapes of what the program sends, which `frames/` builds, and of what it is sent.
// A card is written as it is typed, such as "10H" or "JK". A `line` is what a tap there sends, and
// is "" where a tap would mean nothing.

export interface Span {
  text: string;
  style?: string;
  card?: string;
  isCell?: boolean;
}
export type Text = Span[];

export interface Box {
  kind: string;
  title: string;
  text: Text;
  buttons: { label: Text; line: string }[];
  bright: number | null;
  isUrgent: boolean;
  ticking: string;
  note: string;
}

export interface Row {
  key: string;
  name: string;
  about: string;
  line: string;
  answers?: { label: string; line: string; isChosen: boolean }[];
}

export interface List {
  title: string;
  text: string;
  rows: Row[];
  notes: Text[];
  isTyped: boolean;
  canGoBack: boolean;
  backLine: string;
  code: string[];
  download: { name: string; text: string } | null;
}

export interface Meld {
  number: number;
  kind: string;
  line: string;
  cards: { card: string; standsFor: string; isNew: boolean; by: string }[];
}

export interface Seat {
  seat: number;
  name: string;
  isOwn: boolean;
  hasTurn: boolean;
  held: number | null;
  score: number;
  laid: number | null;
  remarks: Text[];
  melds: Meld[];
  line: string;
  shown?: string[];
}

export interface Piles {
  stock: number;
  stockLine: string;
  discards: { card: string; line: string }[];
  pileLine: string;
  isSpread: boolean;
  note: string;
}

export interface Hand {
  title: Text;
  cards: { card: string; isNew: boolean; isPicked: boolean; opensGroup: boolean }[];
}

export interface Lobby {
  about: Text[];
  seats: { name: string; status: string; isReady: boolean; note: Text }[];
  free: number;
  notes: Text[];
}

export interface Scores {
  rows: { name: string; isWinner: boolean; added: string; total: number; told: Text[] }[];
  notes: Text[];
}

export interface Table {
  title: string;
  game?: string;
  connection?: Text;
  lobby?: Lobby;
  scores?: Scores;
  seats?: Seat[];
  piles?: Piles;
  hand?: Hand;
}

export interface Story {
  id: string;
  count: number;
  latest: Text[];
  earlier: { first: number; lines: Text[] };
}

export interface Frame {
  state: string;
  rings: number;
  hasBell: boolean;
  hasFourColours: boolean;
  message: Text;
  page: Text[];
  list?: List;
  table?: Table;
  box?: Box;
  story?: Story;
}

export type Message =
  | { kind: "enter"; state: string; line: string }
  | { kind: "pick"; cards: string; places: number[] }
  | { kind: "say"; text: string }
  | { kind: "dismiss" }
  | { kind: "recall"; before: number }
  | { kind: "drawn"; error: string }
  | { kind: "look"; looking: boolean };
