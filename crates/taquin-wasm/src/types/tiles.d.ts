/** Sliding tiles. Names are those of the `taquin` command. */
export interface Settings {
  /** "last" (the default), "first", "snail" or a board, which may repeat tiles or use letters. */
  goal?: string;
  /** Where the blank may step; by default "U,D,L,R". */
  moves?: string;
  metric?: "single" | "multi";
  /** "unit" (the default), "heavy", "inverse" or a list such as "1,2,3". */
  costs?: string;
  /** Only "auto", the default, has a solution before the proof is over. */
  algorithm?: "auto" | "ida";
  /** "auto" (the default), "manhattan", "linear-conflict", "walking-distance", "pdb-small" and so on. */
  heuristic?: string;
  all_solutions?: boolean;
  reflection?: boolean;
  reflected_patterns?: boolean;
  /** The seed that the heuristic "learned" is trained from. */
  seed?: number | bigint;
}

/** Each applies to one call. */
export interface Limits {
  /** Wall time, tables aside. */
  seconds?: number;
  /** Generated nodes. */
  nodes?: number;
  /** Bytes, tables aside. */
  memory?: number;
}

export interface Iteration {
  bound: number;
  generated: number;
  expanded: number;
  generated_in_dives: number;
  is_complete: boolean;
}

export interface Outcome {
  status: "solved" | "unsolvable" | "stopped";
  cost: number | null;
  /** For tiles, the steps of the blank: "U", "D", "L" and "R". Otherwise names such as "R'". */
  moves: string[] | null;
  optimal: boolean;
  /** No solution costs less. It is null if there is none. */
  lower_bound: number | null;
  generated: number;
  expanded: number;
  seconds: number;
  /** What cut the search short, such as "time limit". */
  stop: string | null;
  /** Every solution found, if there are several. */
  solutions: string[][] | null;
  /** The most bytes held, tables aside. */
  memory: number;
  /** IDA*'s work under each bound. */
  iterations: Iteration[];
  /** A bound that an inadmissible heuristic "proved", and the solution refutes. */
  refuted_bound: number | null;
}

export interface Verdict {
  solves: boolean;
  cost: number | null;
  /** The place of the first illegal move, from 1. It counts in the metric. */
  illegal: number | null;
  message: string;
}

export interface Board {
  /** Such as "1 2/3 0". */
  text: string;
  rows: number;
  columns: number;
  /** The tile in each cell, row by row; 0 is the blank. */
  tiles: number[];
}

/** Cells are numbered row by row, from 0. */
export interface TileMove {
  tile: number;
  from: number;
  to: number;
}

export interface Played {
  board: Board;
  slid: TileMove[];
  solved: boolean;
}

/** With neither a level nor distances, every solvable board is as likely as another. */
export interface ScrambleOptions<Seed = number> {
  level?: "easy" | "medium" | "hard";
  /** The least and the most. */
  distances?: [number, number];
  /** A whole number that fixes the board; by default one is drawn. From 2 ** 53 it must be a BigInt. */
  seed?: Seed;
}

export interface Scramble<Seed = number> {
  board: string;
  /** The distance from the goal lies between these. */
  lower_bound: number;
  upper_bound: number | null;
  seed: Seed;
}

export interface Solver {
  /** A seed comes back as it was given. */
  scramble<Seed extends number | bigint = number>(size: string, options?: ScrambleOptions<Seed>, limits?: Limits): Scramble<Seed>;
}

/** Loads the module without blocking. Otherwise the first solver does, which holds its thread for a moment. */
export default function init(): Promise<void>;

// With this, `using` works where the compiler has it, and no `lib` is needed where it has not.
declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}
