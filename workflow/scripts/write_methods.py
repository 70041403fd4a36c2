from pathlib import Path

from spatialrep.analysis.studies import choose_people, studies_of
from spatialrep.config.study import load_study
from spatialrep.pipeline.jobs import job
from spatialrep.pipeline.stored import read_without_texts, stored_participants
from spatialrep.report.methods import methods_of
from spatialrep.sheets.tables import read_table

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake):
    people = choose_people(studies_of(read_table(inputs.baselines)), params.primary)
    text = methods_of(
        load_study(snakemake.config),
        read_without_texts(inputs.trials),
        read_table(inputs.agreement),
        people,
        read_table(inputs.people),
        stored_participants(inputs.participants),
    )
    Path(outputs[0]).write_text(text, encoding="utf-8", newline="\n")
