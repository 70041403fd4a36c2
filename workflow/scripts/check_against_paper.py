from spatialrep.pipeline.jobs import job
from spatialrep.sheets.tables import read_table, write_table
from spatialrep.sources.published import check_against_paper

with job(snakemake):
    tables = {name: read_table(path) for name, path in snakemake.input.items()}
    names = snakemake.params.names_in_paper
    write_table(check_against_paper(**tables, names=names), snakemake.output[0])
