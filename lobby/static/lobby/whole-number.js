// Whole numbers as people's keyboards write them.

const DIGIT = /\p{Nd}/u;

/** In any script's digits. NaN for any other text. @param {string} typed */
export function wholeNumber(typed) {
  const digits = [...typed.replace(/[\s\p{Cf}]+$|^[\s\p{Cf}]+/gu, "")];
  if (!digits.length || !digits.every((one) => DIGIT.test(one))) return Number.NaN;
  return Number(digits.map(valueOfDigit).join(""));
}

/** Unicode keeps each script's digits together, from 0 to 9. @param {string} digit */
function valueOfDigit(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return before % 10;
}
