# A rule for each step in spatialrep/pipeline/catalogue.py, which lists every table and figure.


def step_outputs(step):
    folder = "{folder}" if step.each != "study" else ""
    temperature = "{temperature}" if step.each == "temperature" else None
    for output in step.outputs:
        shown, *others = output.paths(folder, temperature)
        category = "Figures" if isinstance(output, Plot) else "Tables"
        yield report(shown, caption=str(caption_file(output)), category=category)
        yield from others


LOG_NAMES = {
    "study": "",
    "condition": "/{folder}all",
    "temperature": "/{folder}t{temperature}",
}

for step in catalogue.STEPS:
    needs = needs_of(step.outputs)

    rule:
        name:
            step.name
        input:
            lambda _, needs=needs: needs.inputs(plan),
        output:
            list(step_outputs(step)),
        log:
            f"logs/{step.name}{LOG_NAMES[step.each]}.log",
        conda:
            ENVIRONMENT
        params:
            settings=lambda _, needs=needs: needs.values(plan),
            contents=contents(*plan.files_behind(needs.settings)),
            code=code("make_outputs", *needs.modules),
        script:
            "../scripts/make_outputs.py"
