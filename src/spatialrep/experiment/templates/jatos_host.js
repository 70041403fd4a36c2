// In JATOS: each answer is sent as a line of JSON, and sent again until the server has it.

const RETRY = 2000; // ms
let sending = Promise.resolve();

async function sendTheRest(state, keep) {
  while ((state.sent ?? 0) < state.rows.length) {
    const rows = state.rows.slice(state.sent ?? 0);
    try {
      await jatos.appendResultData(rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
      state.sent = rows.at(-1).screen;
      keep();
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

const save = (state, keep) => (sending = sending.then(() => sendTheRest(state, keep)));

if (!window.jatos) showForGood(paragraph(words.offline));
else jatos.onLoad(() => {
  const { PROLIFIC_PID, participant } = jatos.urlQueryParameters ?? {};
  runSession({
    participant: PROLIFIC_PID || participant || `worker-${jatos.workerId ?? randomCode()}`,
    visit: String(jatos.studyResultId),
    // JATOS numbers the runs on a server one by one.
    nextShare: () => Number(jatos.studyResultId) || below(study.trials.length),
    save,

    /** Ending the study is what leads to the completion link, so it waits for the last answer. */
    async finish(state, keep) {
      showForGood(paragraph(words.saving));
      await save(state, keep);
      // What is left in the browser only says that this run is over.
      Object.assign(state, { rows: [], plan: [], sent: 0, endedIn: this.visit });
      keep();
      showForGood(element("h1", {}, words.thanks));
      jatos.endStudy();
    },
  });
});
