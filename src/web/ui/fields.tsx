import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { FaultList, useFaults } from './form.tsx';

interface Labelled {
  label: string;
  /** Its place in the request, as the service names it in errors. */
  path?: string;
  hint?: ComponentChildren;
}

interface Bound<Value> extends Labelled {
  value: Value;
  onChange: (value: Value) => void;
}

interface ControlAttributes {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

export function Field(props: Labelled & { control: (attributes: ControlAttributes) => VNode }): VNode {
  const { label, path, hint, control } = props;
  const id = useId();
  const faults = useFaults(path, false, label);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, 'aria-invalid': faults.length > 0, 'aria-describedby': `${id}-faults ${id}-hint` })}
      <FaultList id={`${id}-faults`} faults={faults} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TextProps extends Bound<string> {
  placeholder?: string | number;
  numeric?: boolean;
  /** Makes it a box of several lines. */
  rows?: number;
}

export function TextField({ value, onChange, placeholder, numeric, rows, ...field }: TextProps): VNode {
  const shared = {
    value,
    placeholder: placeholder?.toString(),
    spellcheck: false,
    autocomplete: 'off',
    onInput: ({ currentTarget }: { currentTarget: { value: string } }): void => onChange(currentTarget.value),
  };
  return (
    <Field
      {...field}
      control={(attributes): VNode =>
        rows ? (
          <textarea {...attributes} {...shared} rows={rows} />
        ) : (
          <input {...attributes} {...shared} type="text" inputMode={numeric ? 'decimal' : 'text'} />
        )
      }
    />
  );
}

/** A value, or a value with the words to show for it. */
export type Choice = string | [value: string, title: string];

export function SelectField({
  value,
  onChange,
  choices,
  ...field
}: Bound<string> & { choices: Choice[] }): VNode {
  return (
    <Field
      {...field}
      control={(attributes): VNode => (
        <select {...attributes} value={value} onChange={(event): void => onChange(event.currentTarget.value)}>
          {choices
            .map((choice) => (typeof choice === 'string' ? [choice, choice] : choice))
            .map(([name, title]) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
        </select>
      )}
    />
  );
}

export function CheckField({ value, onChange, ...field }: Bound<boolean>): VNode {
  return (
    <Field
      {...field}
      control={(attributes): VNode => (
        <input {...attributes} type="checkbox" checked={value} onChange={(): void => onChange(!value)} />
      )}
    />
  );
}

/** Ties fields to the members of a draft, which are named as in the request. */
export function binder<Draft>(
  draft: Draft,
  change: (changes: Partial<Draft>) => void,
  prefix = '',
): <Name extends keyof Draft & string>(name: Name) => Omit<Bound<Draft[Name]>, 'label'> {
  return (name) => ({
    path: prefix + name,
    value: draft[name],
    onChange: (value): void => change({ ...draft, [name]: value }),
  });
}
