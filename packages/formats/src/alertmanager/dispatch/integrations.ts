import { entriesOf, field, itemsOf, textOf, type YamlNode } from '../../yaml/node.ts';
import { isTrue } from '../route-tree.ts';

export interface Integration {
  /** Such as `slack`, for an entry of `slack_configs`. */
  readonly kind: string;
  readonly sendsResolved: boolean;
}

const SUFFIX = '_configs';

/** For all others, `send_resolved` is true by default. */
const QUIET_WHEN_RESOLVED = ['email', 'rocketchat', 'slack', 'wechat'];

export function integrationsByReceiver(config: YamlNode): Map<string, Integration[]> {
  return new Map(
    itemsOf(field(config, 'receivers')).map((receiver) => [
      textOf(field(receiver, 'name')) ?? '',
      entriesOf(receiver)
        .filter(({ key }) => key.text.endsWith(SUFFIX))
        .flatMap(({ key, value }) =>
          itemsOf(value).map((node) => readIntegration(key.text.slice(0, -SUFFIX.length), node)),
        ),
    ]),
  );
}

function readIntegration(kind: string, node: YamlNode): Integration {
  // Go reads a null over the default, as false.
  const written = entriesOf(node).find(({ key }) => key.text === 'send_resolved');
  const sendsResolved = written ? isTrue(written.value) : !QUIET_WHEN_RESOLVED.includes(kind);
  return { kind, sendsResolved };
}
