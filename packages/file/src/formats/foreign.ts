import { ContentError, type Reading } from "./format.ts";
import { afterBom, bytesOf, decodeRaw } from "./raw-text.ts";

const WIDE_ENCODINGS: readonly (readonly [start: RegExp, encoding: string])[] = [
  [/^(fffe0000|0000feff)/, ""],
  // A byte order mark, or two characters of which every other byte is zero.
  [/^(fffe|((?!00)..00){2})/, "utf-16le"],
  [/^(feff|(00(?!00)..){2})/, "utf-16be"],
];
/** Byte order marks, as they look after the wrong decoder. */
const MISREAD_BOM = /^(ï»¿|ÿþ|þÿ|\ufffe|\ubbef|\uefbb)/;

const OTHER_FILES: readonly (readonly [start: RegExp, problem: string])[] = [
  [/^504b0304/, "it is a workbook or a ZIP archive. Save the sheet as CSV, or unpack the archive."],
  [/^d0cf11e0/, "it is an Excel workbook. Save the sheet as CSV."],
  [/^255044462d/, "it is a PDF document."],
  [/^5041523115/, "it is a Parquet file. Export it as CSV or JSON Lines."],
  [/^(28b52ffd|fd377a585a|425a683.314159)/, "it is compressed, and not with gzip. Decompress it first."],
];
const MARKUP = /^\s*<(!doctype\s|!--|\?xml\s|(html|head|body|table|title|h1)[\s>])/i;

/** Throws if a file with this start is not text in the expected encoding, where all of it would be misread. */
export function refuseForeign(head: string, { format, encoding }: Reading): void {
  const hex = bytesOf(head.slice(0, 8)).toString("hex");
  // Without a zero byte, it is only a bad first line that starts like a byte order mark.
  const wide = WIDE_ENCODINGS.find(([start]) => start.test(hex) && head.includes("\0"))?.[1];
  if (encoding !== undefined && (wide || MISREAD_BOM.test(decodeRaw(head.slice(0, 8))))) {
    throw new ContentError(
      `it is not in ${encoding}. Change \`encoding\` (--encoding), or leave it out for UTF-8.`,
    );
  }
  if (wide === "") throw new ContentError("it is UTF-32. Save it as UTF-8.");
  if (wide) throw new ContentError(`it is UTF-16. Pass \`encoding: "${wide}"\` (--encoding ${wide}).`);
  if (format === "lines") return;

  const problem = OTHER_FILES.find(([start]) => start.test(hex))?.[1];
  if (problem) throw new ContentError(problem);
  if (MARKUP.test(head.slice(afterBom(head, 0), 1024))) {
    throw new ContentError("it is HTML or XML, perhaps an error page that was saved in place of the data.");
  }
}

/** The error for a file that is in another of the formats that can be read. */
export function otherFormat(what: string, format: Reading["format"]): ContentError {
  return new ContentError(`it holds ${what}. Pass \`format: "${format}"\` (--format ${format}).`);
}
