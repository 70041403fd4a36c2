from pathlib import Path

from spatialrep.pipeline.jobs import job
from spatialrep.report.layout import paper_tables
from spatialrep.report.typesetting import write_typeset
from spatialrep.sheets.tables import read_table

with job(snakemake):
    tables = paper_tables(**{name: read_table(path) for name, path in snakemake.input.items()})
    for path in map(Path, snakemake.output):
        write_typeset(tables[path.stem], path)
