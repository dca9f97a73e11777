import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Reply } from '../../http/serve.ts';
import { type CortexProfile, limits } from '../profiles.ts';
import { checkAlertmanagerConfig } from './alertmanager-config.ts';
import { json, Refusal, readYaml, type StandInVersion, text, yaml } from './replies.ts';

const documentSchema = z.object({
  template_files: z
    .record(z.string(), z.string())
    .nullish()
    .transform((files) => files ?? {}),
  alertmanager_config: z
    .string()
    .nullish()
    .transform((config) => config ?? ''),
});

type Document = z.infer<typeof documentSchema>;

/** One tenant's Alertmanager document. */
export class Alertmanager {
  readonly #profile: CortexProfile;
  readonly #version: StandInVersion;
  #document: Document | undefined;
  #silences: z.infer<typeof silenceSchema>[] = [];

  constructor(profile: CortexProfile, version: StandInVersion) {
    this.#profile = profile;
    this.#version = version;
  }

  get(): Reply {
    return this.#document
      ? yaml(this.#document)
      : text(404, 'alertmanager storage object not found');
  }

  set(body: string): Reply {
    const limit = limits.alertmanagerConfigBytes;
    if (this.#profile === 'limited' && Buffer.byteLength(body) > limit) {
      return text(400, `Alertmanager configuration is too big, limit: ${limit} bytes`);
    }
    const document = decode(body);
    const templateFiles = Object.keys(document.template_files);
    checkAlertmanagerConfig(document.alertmanager_config, templateFiles, this.#version);
    this.#document = document;
    return { status: 201 };
  }

  delete(): Reply {
    this.#document = undefined;
    this.#silences = [];
    return { status: 200 };
  }

  receivers(): Reply {
    return this.#ifRunning(({ alertmanager_config }) => {
      const source = alertmanager_config || 'receivers: [{name: fallback}]';
      return receiversSchema.parse(readYaml(source)).receivers;
    });
  }

  silences(): Reply {
    return this.#ifRunning(() =>
      this.#silences.map((silence) => {
        const state = Date.parse(silence.endsAt) > Date.now() ? 'active' : 'expired';
        return { ...silence, status: { state } };
      }),
    );
  }

  silence(body: string): Reply {
    return this.#ifRunning(() => {
      const id = randomUUID();
      this.#silences.push({ ...silenceSchema.parse(JSON.parse(body)), id });
      return { silenceID: id };
    });
  }

  /** Using a tenant's Alertmanager with only the fallback config stores an empty document. */
  #ifRunning(answer: (document: Document) => object): Reply {
    if (this.#profile === 'limited') this.#document ??= documentSchema.parse({});
    if (!this.#document) return text(404, 'the Alertmanager is not configured');
    return json(200, answer(this.#document));
  }
}

const silenceSchema = z.looseObject({ endsAt: z.string() });
const receiversSchema = z.object({ receivers: z.array(z.object({ name: z.string() })) });

function decode(body: string): Document {
  try {
    return documentSchema.parse(readYaml(body));
  } catch {
    throw new Refusal('error marshalling YAML Alertmanager config');
  }
}
