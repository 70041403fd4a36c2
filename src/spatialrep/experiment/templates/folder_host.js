// In a lab's browser: each participant's answers are downloaded as a CSV file.

const address = new URLSearchParams(location.search);

function asField(value) {
  // A leading ' keeps a spreadsheet from running a reply.
  const text = String(value ?? "").replace(/^(?=\s*[=+@-])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

function download({ rows, run }) {
  if (!rows.length) return;
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => `${row.map(asField)}\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  element("a", { href, download: `spatialrep-${run}.csv` }).click();
}

runSession({
  participant: address.get("participant") || undefined,

  /** Each browser counts on from a start of its own, unless the address names the share. */
  nextShare() {
    if (/^\d{1,6}$/.test(address.get("share"))) return Number(address.get("share"));
    const share = storage.read("share") ?? below(study.trials.length);
    storage.write("share", share + 1);
    return share;
  },

  save() {},
  download,

  /** The answers stay in the browser until someone starts the next participant. */
  finish(state, _, forget) {
    download(state);
    const startAnew = () => {
      forget();
      location.replace(location.pathname);
    };
    showForGood(
      element("h1", {}, words.thanks),
      paragraph(words.saved.replace("{code}", () => state.participant)),
      element("div", { className: "choices" },
        button(words.save_again, () => download(state)), button(words.next_participant, startAnew)));
  },
});
