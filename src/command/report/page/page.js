// SPDX-License-Identifier: MIT
// Builds the page from its data.

async function showPage() {
  const data = JSON.parse(byId("data").textContent);
  const allSeries = await Promise.all(data.series.map(unpackSeries));

  (data.base ? showDiff : showReport)(data, allSeries);
  document.body.removeAttribute("aria-busy");
}

showPage().catch(error => {
  byId("origin").append(`This page could not be shown: ${error}`);
  throw error;
});
