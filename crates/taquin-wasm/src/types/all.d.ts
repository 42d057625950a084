export interface CubeSettings {
  /** "two-phase", the default, finds 20 turns at once. The others prove the fewest, which can take hours. */
  algorithm?: "two-phase" | "auto" | "ida";
  metric?: "half" | "quarter";
  /** Two-phase ends at a solution this short; by default 20, or 30 quarter turns. */
  max_length?: number;
}

export interface PuzzleSettings {
  /** "auto", the default, has a short solution at once and a proof if it can. "ida" only proves, and "phases" never does. */
  algorithm?: "auto" | "ida" | "phases";
  /** Whether any power of a move counts 1, as by default, or only the move and its inverse. */
  metric?: "powers" | "steps";
  /** The moves that solutions may use, such as "U,R,F2"; by default all but rotations. */
  moves?: string | string[];
  /** A KPuzzle pattern to reach in place of the default one, or the colours of a puzzle of stickers. */
  goal?: string | object;
  /** The most bytes that the proof's tables take; by default 1 GiB. */
  table_memory?: number;
}
