import { type Part, sizeOf } from '@crossplane-cortex/formats';
import { COUNTS, histogram } from '../../metrics/define.ts';

const receivers = histogram(
  'alertmanager_receivers',
  'Receivers in each config that was written.',
  COUNTS,
);
const routes = histogram('alertmanager_routes', 'Routes in each config that was written.', COUNTS);
const templateFiles = histogram(
  'alertmanager_template_files',
  'Template files in each config that was written.',
  [0, ...COUNTS],
);

export function recordPartWritten(part: Part): void {
  const size = sizeOf(part);
  receivers.observe(size.receivers);
  routes.observe(size.routes);
  templateFiles.observe(size.templateFiles);
}
