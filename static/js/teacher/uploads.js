// A file that the server would refuse for its size is refused here, before it is sent.

for (const input of document.querySelectorAll("[data-most-bytes]")) {
  const refusal = document.getElementById(`${input.id}-too-big`);
  const check = () => {
    refusal.hidden = !(input.files[0]?.size > Number(input.dataset.mostBytes));
    input.setAttribute("aria-invalid", !refusal.hidden);
    return refusal.hidden;
  };
  input.addEventListener("change", check);
  input.form.addEventListener("submit", (event) => {
    if (check()) return;
    event.preventDefault();
    event.stopPropagation();
    // Or she could never send typed names instead, since a chosen file cannot be unchosen everywhere.
    input.value = "";
    input.focus();
  });
}
