# The rules for spatialrep/pipeline/catalogue.py, which lists every table and figure.


def files_of(job):
    for placed in job:
        shown, *others = placed.paths
        if shown == PARTICIPANTS:  # people's own words are not for sending around
            yield shown
            continue
        caption = str(caption_file(placed.output))
        category = "Figures" if isinstance(placed.output, Plot) else "Tables"
        yield report(shown, caption=caption, category=category)
        yield from others


for place, (rule_name, job) in enumerate(JOBS.items(), 1):
    needs = needs_of(placed.output for placed in job)

    rule:
        name:
            rule_name
        input:
            needs.inputs(plan),
        output:
            list(files_of(job)),
        log:
            f"logs/{rule_name}.log",
        priority: -place
        conda:
            ENVIRONMENT
        params:
            settings=lambda _, needs=needs: needs.values(plan),
            contents=contents(*plan.files_behind(needs.settings)),
            code=code("make_outputs", *needs.modules),
        script:
            "../scripts/make_outputs.py"
