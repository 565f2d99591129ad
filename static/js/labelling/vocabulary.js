// How a scene's answers read, and which key gives each. The two no-outcome answers always come last.

const DIGITS = "1234567890";
// Those that no control uses, less O, which looks like the zero above it.
const LETTERS = "abcdfgjklmnqtvwy";

export function readable(answer, answers) {
  const tidy = (text) => text.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());
  // Labels are opaque, so two that would read alike are shown as they are.
  const isClear = tidy(answer).trim() && answers.filter((other) => tidy(other) === tidy(answer)).length === 1;
  return isClear ? tidy(answer) : answer;
}

// Labels that count up, such as sum_2 to sum_12, get their own digits: 2 answers sum_2, not sum_3.
export function answerKeys(answers) {
  const numbers = answers.slice(0, -2).map((label) => Number(/\d+$/.exec(label)?.[0]));
  const first = numbers[0] <= 9 && numbers.every((number, at) => number === numbers[0] + at) ? numbers[0] : 1;
  const keys = (first === 0 ? "0123456789" : DIGITS.slice(first - 1)) + LETTERS;
  return [...numbers.map((_, at) => keys[at] ?? ""), "u", "x"];
}

// Released rubrics spell out the vocabulary ("Which label in ['heads', 'tails'] is…"), which the buttons show.
export function withoutLabelList(text, answers) {
  const labels = answers.slice(0, -2).sort().join();
  const isWhole = (list) => list.split(",").map((label) => label.trim().slice(1, -1)).sort().join() === labels;
  return text.replace(/(?: in|(?<=labels)) \[([^\]]+)\]/g, (found, list) => (isWhole(list) ? "" : found));
}
