import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { type Package, packageYaml, type Release } from './contents.ts';
import { digestOf, layerOf } from './layer.ts';
import type { Image } from './layout.ts';

const XPKG = 'io.crossplane.xpkg';

/** A package with a program is also its runtime image, and so has one image for each base. */
export async function imagesOf(
  subject: Package,
  release: Release,
  bases: readonly Image[],
): Promise<Image[]> {
  const files = new Map([['/package.yaml', Buffer.from(packageYaml(subject, release))]]);
  const packageLayer = { ...(await layerOf(files)), annotations: { [XPKG]: 'base' } };
  const Labels = {
    'org.opencontainers.image.title': subject.name,
    'org.opencontainers.image.description': subject.description,
    'org.opencontainers.image.version': release.tag,
    'org.opencontainers.image.licenses': 'Apache-2.0',
    // Crossplane's CLI restores the annotation from this, after a tool such as Docker has lost it.
    [`${XPKG}:${digestOf(packageLayer.content)}`]: 'base',
  };
  const { program } = subject;
  if (!program) {
    return [{ os: 'linux', architecture: 'amd64', config: { Labels }, layers: [packageLayer] }];
  }

  const path = `/app/${subject.name}.mjs`;
  const programLayer = await layerOf(
    new Map([
      [path, readFileSync(program.bundle)],
      ['/app/LICENSE', readFileSync('LICENSE')],
    ]),
  );
  return bases.map((base) => ({
    ...base,
    config: {
      // No Cmd: `crossplane render` and a runtime config pass their flags there.
      Entrypoint: [nodeIn(base), path],
      Env: [...(base.config.Env ?? []), ...program.env],
      User: '2000:2000',
      Labels,
    },
    layers: [...base.layers, programLayer, packageLayer],
  }));
}

/** Distroless images start Node and have none on PATH. The official ones start a script. */
function nodeIn({ config }: Image): string {
  const [command = ''] = config.Entrypoint ?? [];
  return posix.basename(command) === 'node' ? command : 'node';
}
