// The roster's preview follows each choice at once. This is not a module, so that it is listening
// before there is a form to change.
document.addEventListener("change", ({ target }) => target.form?.id === "choices" && target.form.submit());
