// Loads the rest of the page, and says so if that fails.

import("./main.js").catch((error) => {
  const status = document.getElementById("status");
  if (status) status.textContent = `The page could not be loaded; try reloading it. (${error})`;
});
