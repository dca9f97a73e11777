// The image that brings Node.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crane } from './crane.ts';
import { layerOf } from './layer.ts';
import { type Image, readLayout } from './layout.ts';

export function pullBase(reference: string, platforms: readonly string[]): Image[] {
  const scratch = mkdtempSync(join(tmpdir(), 'crossplane-cortex-base-'));
  try {
    // By digest, so that a tag which moves meanwhile cannot give the platforms different releases.
    const pinned = crane('digest', '--full-ref', reference);
    return platforms.map((platform, index) => {
      const folder = join(scratch, String(index));
      crane('pull', '--format=oci', `--platform=${platform}`, pinned, folder);
      const image = readLayout(folder);
      if (`${image.os}/${image.architecture}` === platform) return image;
      throw new Error(`it has no image for ${platform}`);
    });
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new Error(
      `cannot pull the base ${reference}: ${reason}\n` +
        "Choose another with --base, other --platforms, or this machine's Node with --base=host.",
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The running Node and its shared libraries, for trials where no registry has a base. */
export async function hostBase(): Promise<Image> {
  if (process.platform !== 'linux') throw new Error('--base=host needs Linux; name an image');
  const linked = execFileSync('ldd', [process.execPath], { encoding: 'utf8' });
  const libraries = [...linked.matchAll(/(\/\S+) \(0x/g)].flatMap(([, path]) => path ?? []);
  // At their own paths, since Node may find its libraries relative to itself.
  const paths = [process.execPath, ...libraries].map((path) => join(path));
  return {
    os: 'linux',
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    config: { Entrypoint: [process.execPath] },
    layers: [await layerOf(new Map(paths.map((path) => [path, readFileSync(path)])), 0o755)],
  };
}
