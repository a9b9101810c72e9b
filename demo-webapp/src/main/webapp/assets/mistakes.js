// Fetches every example, as a crawler would, and then reloads the page to show the findings.
const visit = document.getElementById('visit');
const progress = document.getElementById('progress');

visit.addEventListener('click', async () => {
  const links = [...document.querySelectorAll('.examples a')];
  visit.disabled = true;
  try {
    for (const [index, link] of links.entries()) {
      progress.textContent = `Page ${index + 1} of ${links.length}`;
      const response = await fetch(link.href, { cache: 'no-store' });
      if (!response.ok) {
        throw new Error(`${link.pathname} answered ${response.status}`);
      }
      await response.text();
    }
    location.reload();
  } catch (error) {
    progress.textContent = `The visit stopped: ${error.message}`;
  } finally {
    visit.disabled = false;
  }
});
