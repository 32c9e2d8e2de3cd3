/** A paste, or the files of one drop. See board.Input. */
interface Input {
  id: number;
  files: Named[];
  answers: string[];
  isExample?: boolean;
}
