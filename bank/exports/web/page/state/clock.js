// The day changes for every player at once, at midnight in UTC.

/** One long timer would run late after the device has slept, so the date is polled. */
const POLL_MS = 5000;

export const today = () => new Date().toISOString().slice(0, 10);

/** Return the time at which the day next changes, by the player's own clock. */
export function timeOfChange() {
  const midnight = new Date();
  midnight.setUTCHours(24, 0, 0, 0);
  return midnight.toLocaleTimeString("en-GB", { timeStyle: "short" });
}

export const changeInWords = () => `The day changes at ${timeOfChange()} your time (00:00 UTC).`;

/** @param {() => void} action */
export function onNewDay(action) {
  let day = today();
  const check = () => {
    if (day === today()) return;
    day = today();
    action();
  };
  setInterval(check, POLL_MS);
  document.addEventListener("visibilitychange", check);
}
