"""What people do at the pages."""

from tests.web.fixtures import tap
from tests.web.served import eventually

# Runs before the page: notes when each sound that is booked ahead will leave the speaker.
EAR = """
const start = AudioBufferSourceNode.prototype.start;
window.booked = [];
AudioBufferSourceNode.prototype.start = function (when) {
  if (when) booked.push(when);
  if (when) window.heardAt = () => {
    const { contextTime, performanceTime } = this.context.getOutputTimestamp();
    return performanceTime + 1000 * (when - contextTime);
  };
  return start.call(this, when);
};
"""

# Each key is pressed at its time after "One" shows. Its event is made to bear that time and is
# then handled late, as on a busy page, so the machine's load changes no result.
FINGERS = """(plan) => {
  const mat = document.querySelector("#mat");
  const send = WebSocket.prototype.send;
  let reported; // when the page says that it called, which may be well before it shows the number
  WebSocket.prototype.send = function (text) {
    reported = JSON.parse(text).sounded?.[1] ?? reported;
    send.call(this, text);
  };
  const watch = new MutationObserver((changes) => {
    const { call } = mat.firstChild.dataset;
    if (call !== "1" || changes.every(({ oldValue }) => oldValue === "1")) return;
    watch.disconnect();
    WebSocket.prototype.send = send;
    const zero = window.heardAt?.() ?? reported;
    while (performance.now() < zero + Math.max(...Object.values(plan)));
    for (const [key, ms] of Object.entries(plan)) {
      const code = key === " " ? "Space" : `Key${key}`;
      const press = new KeyboardEvent("keydown", { key, code, bubbles: true });
      Object.defineProperty(press, "timeStamp", { value: zero + ms });
      document.body.dispatchEvent(press);
    }
  });
  watch.observe(mat, { attributeFilter: ["data-call"], attributeOldValue: true, subtree: true });
}"""


def within_reach(page, name):
    """That button, unless a dialog covers it or the page is still busy with the last press."""
    button = page.get_by_role("button", name=name, exact=True)
    uppermost = "dialog:last-of-type *, body:not(:has(dialog)) :not([aria-busy=true] *)"
    return button.and_(page.locator(uppermost))


def press(page, name):
    tap(within_reach(page, name))


def seat(page, seat, name):
    """Give a seat to someone who is new to the box."""
    tap(page.get_by_role("button", name=f"{seat}: "))
    page.get_by_role("dialog").get_by_label("New name").fill(name)
    tap(page.get_by_role("dialog").get_by_role("button", name="Add"))


def on_one(page, **keys):
    """Get ready to press each key that many milliseconds after the next "One"."""
    page.evaluate(FINGERS, keys)


def events(page):
    page.evaluate("0")  # Playwright hands them over only while it is being called
    return page.events


def catch_up(page, box):
    """Wait until the page has the box's latest scene, and has drawn it."""

    def latest():
        return [event["public"] for event in events(page) if event["type"] == "scene"][-1:]

    eventually(lambda: latest() == [box.view], "the page to catch up")
    page.evaluate("new Promise((done) => setTimeout(done))")


def phase(page, name):
    page.locator(f"body[data-phase={name}]").wait_for(state="attached")


def judged(box, number):
    """That throw's verdicts by player id, once it has been announced."""
    last = eventually(
        lambda: (last := box.view["last"]) and last["number"] == number and last, f"throw {number}"
    )
    return {verdict["player_id"]: verdict for verdict in last["verdicts"]}


def rulings(verdicts):
    return {player: verdict["verdict"] for player, verdict in verdicts.items()}


def pick(box, number):
    eventually(lambda: box.view["picking"], "the Cat's turn to pick")
    box.command("pick", number=number)
