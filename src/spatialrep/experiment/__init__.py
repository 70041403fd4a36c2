"""The experiment for people: a jsPsych page with the very stimuli that models get."""
