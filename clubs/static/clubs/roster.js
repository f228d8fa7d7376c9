// The roster's preview follows each choice at once.
const form = document.getElementById("choices");
form.addEventListener("change", () => form.submit());
