export type Role = "viewer" | "maker" | "checker";

export interface Person {
  tenant: string;
  id: string;
  name: string;
  roles: Role[];
}

/** Made-up users. They stand in for a directory. */
export const PEOPLE: Person[] = [
  { tenant: "demo-bank", id: "mina", name: "Mina", roles: ["viewer", "maker"] },
  { tenant: "demo-bank", id: "chen", name: "Chen", roles: ["viewer", "maker", "checker"] },
  { tenant: "demo-bank", id: "vera", name: "Vera", roles: ["viewer"] },
  { tenant: "other-bank", id: "omar", name: "Omar", roles: ["viewer", "maker", "checker"] },
];
