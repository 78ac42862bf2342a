/** Methods that the language calls unasked. Without them an object gives `[object Object]`, and nothing throws. */
const CONVERSIONS: readonly PropertyKey[] = ["toString", "toJSON", "valueOf", Symbol.toPrimitive];

/** What a class gives its instances that their fields do not show. */
interface Traits {
  /** Its getters and conversions. A missing ordinary method is not among them: calling it fails loudly. */
  readonly silent: readonly PropertyKey[];
  readonly hasPrivateFields: boolean;
}

const NO_TRAITS: Traits = { silent: [], hasPrivateFields: false };
const known = new WeakMap<object, Traits>();

function traitsOf(prototype: object | null): Traits {
  if (!prototype || isObjectPrototype(prototype)) return NO_TRAITS;
  let traits = known.get(prototype);
  if (!traits) {
    const inherited = traitsOf(Object.getPrototypeOf(prototype));
    const silent = Reflect.ownKeys(prototype).filter(
      (key) =>
        CONVERSIONS.includes(key) ||
        (typeof key === "string" && "get" in Object.getOwnPropertyDescriptor(prototype, key)!),
    );
    // Only a class's source tells that it has any.
    const hasPrivateFields = inherited.hasPrivateFields || /this\.#/.test(String(prototype.constructor));
    known.set(prototype, (traits = { silent: [...silent, ...inherited.silent], hasPrivateFields }));
  }
  return traits;
}

/** In any realm. */
const isObjectPrototype = (prototype: object): boolean =>
  !Object.getPrototypeOf(prototype) && Object.hasOwn(prototype, "isPrototypeOf");

/** The keys of an object's own properties that are not enumerable. Copying and encoding pass over them. */
export function hiddenKeys(value: object): PropertyKey[] {
  return Reflect.ownKeys(value).filter((key) => !Object.prototype.propertyIsEnumerable.call(value, key));
}

/** Names state of `original` that its fields do not show and `decoded` lacks, if there is any. */
export function lostState(original: object, decoded: object): string | undefined {
  const prototype: object | null = Object.getPrototypeOf(original);
  if (prototype && prototype !== Object.prototype && prototype === Object.getPrototypeOf(decoded))
    return undefined;
  if (traitsOf(prototype).hasPrivateFields) return "its private fields";
  if (ArrayBuffer.isView(original)) return undefined;
  const key = hiddenKeys(original).find((each) => !Object.hasOwn(decoded, each));
  return key === undefined ? undefined : `its non-enumerable field ${String(key)}`;
}

/** Names a getter or a conversion that `original` has from its class and `decoded` lacks, if there is one. */
export function lostBehaviour(original: object, decoded: object): string | undefined {
  const kept = traitsOf(Object.getPrototypeOf(decoded)).silent;
  const key = traitsOf(Object.getPrototypeOf(original)).silent.find((each) => !kept.includes(each));
  return key === undefined ? undefined : `its ${String(key)}`;
}
