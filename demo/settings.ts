import * as z from "zod";

const address = z.url({ protocol: /^https?$/ });

const shape = z
  .object({
    PORT: z.coerce.number().int().min(0).max(65_535).default(0),
    DEMO_DB: z.string().optional(),
    DEMO_APPROVAL_SECONDS: z.coerce.number().positive().max(86_400).default(900),
    /** `name=address` pairs, separated by commas. */
    DEMO_TOOL_SERVERS: z
      .string()
      .transform((list) => list.split(",").map((pair) => pair.trim().split(/=(.*)/, 2)))
      .pipe(z.array(z.tuple([z.string().regex(/^\w+$/), address])))
      .default([]),
    DEMO_MODEL_URL: address.optional(),
    DEMO_MODEL: z.string().optional(),
    DEMO_MODEL_KEY: z.string().optional(),
  })
  .refine(({ DEMO_MODEL_URL, DEMO_MODEL }) => !DEMO_MODEL_URL === !DEMO_MODEL, {
    message: "Set DEMO_MODEL_URL and DEMO_MODEL together.",
  });

export type Environment = Record<string, string | undefined>;

export function readSettings(environment: Environment): z.infer<typeof shape> {
  const given = Object.entries(environment).filter(([, value]) => value);
  const { data, error } = shape.safeParse(Object.fromEntries(given));
  if (error) throw new Error(`A setting is not valid.\n${z.prettifyError(error)}`);
  return data;
}
