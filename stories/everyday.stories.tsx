import type { Meta } from "@storybook/react-vite";
import { story } from "./support/story.js";

/** Requests that a portal sees every day. Edit one and decide it: the Actions panel shows what the host gets. */
export default { title: "Card/Everyday", tags: ["autodocs"] } satisfies Meta;

export const GalleryUpload = story("galleryUpload");
export const CardLimit = story("cardLimit");
export const FeeChange = story("feeChange");
export const WireTransfer = story("wireTransfer");
export const CustomerNotice = story("customerNotice");
export const FreezeCard = story("freezeCard");
