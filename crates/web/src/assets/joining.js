/** A tap on a ring picks that base in the list, with no trip to the server, and the list lights its ring. */

const list = document.querySelector("select[name=base]");
const rings = [...document.querySelectorAll("a[data-base]")];

if (list instanceof HTMLSelectElement) {
  const light = () => rings.forEach((ring) => ring.classList.toggle("chosen", ring.getAttribute("data-base") === list.value));
  list.addEventListener("change", light);
  for (const ring of rings) {
    ring.addEventListener("click", (event) => {
      event.preventDefault();
      list.value = ring.getAttribute("data-base") ?? "";
      light();
      list.scrollIntoView({ block: "nearest" });
    });
  }
}
