// The practice page's forms, steps and score. It needs `mark`, from the reader.

const SAVED = "exactcd-" + document.body.dataset.identity;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const forms = all("form.part");
const questions = all("article");

// For each part: what was typed, whether it is solved, and whether a wrong try or a look at the key came first.
const noProgress = () => ({ parts: forms.map(() => ({})), shown: questions.map(() => 0) });
let progress = noProgress();

// A browser may deny storage to a local file. The page then works as before, and forgets on reloading.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

function verdictOf(part, text) {
  if (!part.options) return mark(text, part);
  const option = text && part.options[text];
  if (!option) return { verdict: "unreadable", why: "Choose an answer first." };
  return { verdict: option.right ? "right" : "wrong", slips: option.lesson ? [option] : [], entries: [] };
}

function wording({ verdict, why, slips, entries }, part) {
  if (verdict === "right") return "Right.";
  if (verdict === "unreadable") return why;
  if (verdict === "short") return `Right as far as it goes. Give ${part.decimals} decimal places, or the exact value.`;
  if (verdict === "unknown") return "There are several right answers, and this page knows only one. Compare with it below.";
  const where = entries.length ? ` Look again at ${entries.length > 1 ? "entries" : "entry"} ${entries.join(", ")}.` : "";
  const lessons = slips.map((slip) => ` ${slip.lesson} (${slip.mistake})`);
  return "Not yet." + where + lessons.join(" Or:");
}

function check(form, state) {
  const part = JSON.parse(form.querySelector("script").text);
  const result = verdictOf(part, state.text);
  if (result.verdict === "wrong" && !part.unique) result.verdict = "unknown";
  state.solved ||= result.verdict === "right";
  state.helped ||= result.verdict === "wrong" && !state.solved;
  form.dataset.verdict = result.verdict;
  form.querySelector("output").value = wording(result, part);
}

function reveal(question, count) {
  const steps = all(".step", question);
  steps.forEach((step, index) => (step.hidden = index >= count));
  const next = question.querySelector(".next");
  if (!next) return;
  next.hidden = count >= steps.length;
  next.textContent = count === steps.length - 1 ? "Show the answer" : count ? "Show the next step" : "Show a step";
}

function keepScore() {
  const solved = progress.parts.filter((state) => state.solved);
  const unaided = solved.filter((state) => !state.helped).length;
  const score = `${solved.length} of ${forms.length} right` + (solved.length ? `, ${unaided} unaided` : "");
  document.querySelector("#score").textContent = forms.length ? score : "";
  withStorage((storage) => storage.setItem(SAVED, JSON.stringify(progress)));
}

function draw() {
  forms.forEach((form, index) => {
    const state = progress.parts[index];
    form.reset();
    delete form.dataset.verdict;
    if (state.text === undefined) return;
    form.elements.answer.value = state.text;
    check(form, state);
  });
  questions.forEach((question, index) => reveal(question, progress.shown[index]));
  keepScore();
}

forms.forEach((form, index) => {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    progress.parts[index].text = form.elements.answer.value;
    check(form, progress.parts[index]);
    keepScore();
  });
  form.addEventListener("input", () => {
    delete form.dataset.verdict;
    form.querySelector("output").value = "";
  });
});

questions.forEach((question, index) => {
  question.querySelector(".next")?.addEventListener("click", () => {
    const count = ++progress.shown[index];
    reveal(question, count);
    for (const form of all("form.part", question)) {
      const state = progress.parts[forms.indexOf(form)];
      state.helped ||= !state.solved;
    }
    all(".step", question)[count - 1].focus();
    keepScore();
  });
});

document.querySelector("#again").addEventListener("click", () => {
  progress = noProgress();
  draw();
  scrollTo(0, 0);
});

withStorage((storage) => (progress = JSON.parse(storage.getItem(SAVED)) ?? progress));
draw();
