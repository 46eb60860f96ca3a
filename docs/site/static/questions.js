// Answer a question in place. questions.py has put every verdict in the page, so nothing is sent,
// and nothing is stored either.

document.addEventListener("DOMContentLoaded", () => {
  const questions = [...document.querySelectorAll(".question")];
  const scores = document.querySelectorAll(".score");
  const count = (name) => questions.filter(({ dataset }) => dataset[name] === "right").length;
  const soFar = () => `${count("status")} of ${questions.length} right`;

  function showScore() {
    const firstTry = count("status") ? `, ${count("first")} of them at the first try` : "";
    for (const score of scores) {
      score.textContent = `You have ${soFar()}${firstTry}. Nothing is stored or sent.`;
    }
  }

  function pick(question, button) {
    const options = (group) => [...group.querySelectorAll("button")];
    for (const other of options(button.closest("fieldset"))) {
      other.setAttribute("aria-pressed", other === button);
    }
    const picks = [...question.querySelectorAll("fieldset")].map((group) =>
      options(group).findIndex((option) => option.matches("[aria-pressed=true]")),
    );
    const status = question.querySelector("[role=status]");
    const left = picks.filter((place) => place < 0).length;
    if (left) {
      status.textContent = `Mark the other ${left > 1 ? left : "one"} to see how you did.`;
      return;
    }
    const verdict = question.querySelector(`[data-picks~="${picks.join("")}"]`);
    question.dataset.status = verdict.dataset.status;
    question.dataset.first ||= verdict.dataset.status;
    status.replaceChildren(...verdict.cloneNode(true).childNodes);
    if (scores.length) {
      const aside = { className: "so-far", textContent: ` So far: ${soFar()}.` };
      status.append(Object.assign(document.createElement("span"), aside));
    }
    showScore();
  }

  for (const question of questions) {
    question.classList.add("live");
    question.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) pick(question, button);
    });
  }
  showScore();
});
