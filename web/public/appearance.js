// The app's own script runs after the first paint, and the content security policy allows none inline.
{
  const { scale = 100, ...named } = JSON.parse(localStorage.getItem("wardroom.appearance.chosen") ?? "{}");
  Object.assign(document.documentElement.dataset, named);
  document.documentElement.style.setProperty("--scale", `${scale}%`);
}
