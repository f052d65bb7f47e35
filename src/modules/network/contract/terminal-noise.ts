// Removes log messages, time stamps and prompts from a command's output.

const DAY = "Mon|Tue|Wed|Thu|Fri|Sat|Sun";
const MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
const TIME = String.raw`\d\d:\d\d:\d\d`;

/** A date and a time in any order, with nothing else but a zone. */
const TIME_STAMP = new RegExp(
  String.raw`^(?=.{8,60}$)(?=.*${TIME})(?=.*(?:${MONTH}|\d{4}[-/]\d))(?:${DAY}|${MONTH}|[\dA-Z :.,/*+-])+$`,
);

export const isTimeStamp = (line: string): boolean => TIME_STAMP.test(line.trimEnd());

const NOISE = [
  // Log messages of IOS, NX-OS and EOS, of VRP and Comware, and of Junos.
  /^(?!\s).{0,80}%[A-Z][A-Z\d_]+(?:-[A-Z\d_]+)?-\d-[A-Z\d_]+ ?:/,
  /^(?!\s).{0,80} (?:%%\d\d)?[A-Z][A-Z\d_]+\/\d\/[A-Za-z\d_]+(?:\(\w\))?(?:\[\d+\])?:/,
  new RegExp(
    String.raw`^(?:(?:${MONTH}) +\d+ ${TIME}[\d. ]{1,12})?(?:[\w.-]{1,100} +)?(?:[\w-]{1,40}\[\d+\]|\/?kernel): `,
  ),
  /^(?:Message from |Broadcast [Mm]essage from )\S+@/,
  // IOS's `terminal exec prompt timestamp`, and what Junos prints above a prompt.
  /^(?:Load for five secs|Time source is |No time source|(?:\{\w+(?::\w+)?\}|\[edit[^\]]*\]){1,2}\s*$)/,
  // A prompt, and the end of the session.
  /^(?:[\w.@()-]{1,100}[#>]|<[\w.-]{1,100}>|Connection (?:to \S+ )?closed\b|=~=~=~=)/,
];

export const withoutNoise = (text: string): string =>
  text
    .split("\n")
    .filter((line) => !isTimeStamp(line) && !NOISE.some((noise) => noise.test(line)))
    .join("\n");
