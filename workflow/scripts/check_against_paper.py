from spatialrep.jobs import job
from spatialrep.published import check_against_paper
from spatialrep.tables import read_table, write_table

with job(snakemake):
    tables = {name: read_table(path) for name, path in snakemake.input.items()}
    names = snakemake.params.names_in_paper
    write_table(check_against_paper(**tables, names=names), snakemake.output[0])
