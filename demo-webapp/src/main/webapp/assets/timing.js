// Shows the page's Server-Timing header, and marks the blocks that were rendered for this request.
const [page] = performance.getEntriesByType('navigation');
const metrics = new Map(page?.serverTiming?.map(metric => [metric.name, metric]));

if (metrics.has('render')) {
  for (const figure of document.querySelectorAll('[data-metric]')) {
    const metric = metrics.get(figure.dataset.metric);
    figure.textContent = metric.description || metric.duration.toFixed(1);
  }
  for (const noun of document.querySelectorAll('[data-one]')) {
    if (noun.previousElementSibling.textContent === '1') {
      noun.textContent = noun.dataset.one;
    }
  }
  for (const part of document.querySelectorAll('[data-page]')) {
    part.hidden = part.dataset.page !== metrics.get('page').description;
  }
  document.getElementById('checked').hidden = metrics.get('checked').description !== 'true';
  document.getElementById('timing').hidden = false;

  // A miss is reported as "card product/42". A block that occurs once goes by its name alone.
  const misses = metrics.get('rendered').description.split(',');
  const labels = new Set(misses.flatMap(miss => [miss, miss.split(' ')[0]]));
  for (const block of document.querySelectorAll('[data-block]')) {
    if (labels.has(block.dataset.block)) {
      block.dataset.rendered = block.dataset.block.split(' ')[0];
    }
  }
}
