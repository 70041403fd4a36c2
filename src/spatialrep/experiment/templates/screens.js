// What participants see. Stimuli reach the page only as text nodes, which is why this has a plugin of
// its own: jsPsych's take HTML, and record a button's index in place of its rating.

const { words } = study;
const MOST_BUTTONS = 11;
const DRAWING = /^((?:[.A-Z] ){2,}[.A-Z](?:\n(?:[.A-Z] )+[.A-Z])+)$/m;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const paragraph = (text) => element("p", {}, text);
const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/** A screen is a function from `answer`, which ends it, to its elements. */
class ScreenPlugin {
  static info = { name: "screen", version: "1", parameters: {}, data: {} };

  trial(display, { screen }, onLoad) {
    return new Promise((resolve) => {
      const start = performance.now();
      const answer = (reply) => resolve({ reply, rt: Math.round(performance.now() - start) });
      const section = element("section", { tabIndex: -1 }, ...screen.draw(answer));
      section.onkeydown = (event) => {
        // A key that is held down would answer the next screen too.
        if (event.repeat && (event.key === "Enter" || !event.target.form)) return event.preventDefault();
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        [...section.querySelectorAll(":not([inert]) > [data-key]")].find((each) => each.dataset.key === event.key)?.click();
      };
      display.replaceChildren(section);
      (section.querySelector("input, [autofocus]") ?? section).focus({ preventScroll: true });
      scrollTo(0, 0);
      onLoad();
    });
  }
}

/** Some elements, and a button for each choice. Where there is only one, Enter presses it. */
const choice = (content, ...labels) => ({
  draw: (answer) => {
    const buttons = labels.map((label, index) => button(label, () => answer(index)));
    if (buttons.length === 1) buttons[0].autofocus = true;
    return [content, element("div", { className: "choices" }, ...buttons)];
  },
});

/** The lab's own Markdown, which was made safe when this page was written. */
function labsText(html) {
  const text = element("div", { innerHTML: html });
  for (const link of text.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  return text;
}

function pointsOf({ scale_lowest: from, scale_highest: to }) {
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => Math.min(from, to) + step);
}

/** A grid of characters keeps its columns. */
function promptOf(text) {
  const parts = text.split(DRAWING).map((part, index) => {
    if (index % 2 === 0) return part;
    const drawing = element("span", { className: "drawing" }, part);
    drawing.style.setProperty("--letters", part.indexOf("\n") + 4);
    return drawing;
  });
  return element("p", { className: "prompt", dir: "auto" }, ...parts);
}

function answerField(saved, answer) {
  const points = saved.task === "rating" && pointsOf(saved);
  if (points && points.length <= MOST_BUTTONS) {
    const buttons = points.map((point) => button(point, () => answer(String(point))));
    // With a 10 on the scale, the key 1 could be its start.
    if (points.at(-1) < 10) buttons.forEach((each) => (each.dataset.key = each.textContent));
    return element("div", { className: "choices scale" }, ...buttons);
  }
  const kind = points ? { type: "number", min: points[0], max: points.at(-1) } : { pattern: ".*\\S.*", maxLength: 500 };
  const input = element("input", { required: true, autocomplete: "off", ...kind });
  const onsubmit = (event) => {
    event.preventDefault();
    answer(input.value.trim());
  };
  return element("form", { onsubmit }, element("label", {}, words.answer, input), element("button", {}, words.next));
}

const question = ({ saved, text, picture }, isPractice) => ({
  draw: (answer) => {
    const field = answerField(saved, answer);
    const banner = isPractice ? [element("p", { className: "banner" }, words.practice)] : [];
    if (!picture) return [...banner, promptOf(text), field];
    // No one can answer before the picture is there. One that fails is asked for again.
    const image = element("img", { alt: "", src: picture });
    field.style.visibility = "hidden";
    field.inert = true;
    image.onerror = () => setTimeout(() => (image.src = picture), 1000);
    image.onload = () => {
      field.style.visibility = "";
      field.inert = false;
      field.querySelector("input")?.focus({ preventScroll: true });
    };
    return [...banner, image, promptOf(text), field];
  },
});
