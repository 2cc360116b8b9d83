/** What each person pays, in cents. */
export function share(totalCents, tipPercent, people) {
  const withTip = totalCents * (1 + tipPercent / 100);
  return Math.floor(withTip / people);
}
