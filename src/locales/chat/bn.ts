import type { Message } from "../message.js";
import type { chatEnglish } from "./en.js";

/** Model-written. */
export const chatBangla: Record<keyof typeof chatEnglish, Message> = {
  chatTitle: "সহকারী",
  chatGreeting: "কীভাবে সাহায্য করতে পারি?",
  chatOpen: "চ্যাট খুলুন",
  chatOpenWaiting: "চ্যাট খুলুন: একটি অনুরোধ অপেক্ষায় আছে",
  chatClose: "চ্যাট বন্ধ করুন",
  chatNew: "নতুন কথোপকথন",
  chatLog: "কথোপকথন",
  chatYou: "আপনি বলেছেন:",
  chatAgent: "সহকারী বলেছে:",
  chatLatest: "সর্বশেষ বার্তায় যান",

  chatMessage: "বার্তা",
  chatPlaceholder: "বার্তা লিখুন",
  chatSend: "পাঠান",
  chatStop: "থামান",
  chatHeld:
    "পাঠানো হয়নি। একটি অনুরোধ আপনার সিদ্ধান্তের অপেক্ষায় আছে, বার্তা দিয়ে তার উত্তর দেওয়া যায় না।",
  chatShowRequest: "অনুরোধটি দেখান",
  chatWithdraw: "প্রত্যাহার করে পাঠান",

  chatCopy: "উত্তর কপি করুন",
  chatCopyCode: "কোড কপি করুন",
  chatCopied: "কপি হয়েছে",
  chatCopyFailed: "কপি করা যায়নি",
  chatImageBlocked: "ছবি লোড করা হয়নি",

  chatLoading: "কথোপকথন লোড হচ্ছে…",
  chatWorking: "কাজ চলছে…",
  chatStopped: "থামানো হয়েছে। আগেই শুরু হওয়া কাজ এখনও সম্পন্ন হতে পারে।",
  chatToolRunning: "{tool}: চলছে",
  chatToolDone: "{tool}: উত্তর এসেছে",
  chatToolFailed: "{tool}: ত্রুটি হয়েছে",
  chatToolSilent: "{tool}: কোনো ফল আসেনি",

  chatUnavailable: "এখন পাওয়া যাচ্ছে না: {tools}",
  chatMore: "আরও {count}টি",
  chatGuide: "কাজটি কোথায় করবেন",
  chatGuideMenu: "মেনু",
  chatGuideButtons: "বোতাম",
  chatGuideNote: "দ্রষ্টব্য",
  chatGuideGo: "সেখানে যান",

  chatErrorUnauthorized: "আপনার সেশন শেষ হয়েছে, অথবা আপনার অনুমতি নেই। আবার সাইন ইন করুন।",
  chatErrorHttp: "সার্ভার একটি ত্রুটি জানিয়েছে ({status})।",
  chatErrorNetwork: "সার্ভারে পৌঁছানো যায়নি। আপনার সংযোগ পরীক্ষা করুন।",
  chatErrorDropped: "উত্তর শেষ হওয়ার আগেই সংযোগ বিচ্ছিন্ন হয়েছে।",
  chatErrorStalled: "সার্ভার সাড়া দেওয়া বন্ধ করেছে।",
  chatErrorUnreadable: "সার্ভারের উত্তর পড়া যায়নি। আবার সাইন ইন করতে হতে পারে।",
  chatErrorTooLarge: "উত্তরটি এত বড় যে দেখানো যায়নি।",
  chatErrorAgent: "সহকারী কাজটি শেষ করতে পারেনি।",
  chatErrorHistory: "আগের বার্তাগুলো লোড করা যায়নি।",
  chatResend: "আবার পাঠান",
  chatReload: "আবার লোড করুন",
};
