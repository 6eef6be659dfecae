import type { Message } from "../message.js";
import type { chatEnglish } from "./en.js";

/** Model-written. */
export const chatJapanese: Record<keyof typeof chatEnglish, Message> = {
  chatTitle: "アシスタント",
  chatGreeting: "ご用件をどうぞ",
  chatOpen: "チャットを開く",
  chatOpenWaiting: "チャットを開く：判断待ちのリクエストがあります",
  chatClose: "チャットを閉じる",
  chatNew: "新しい会話",
  chatLog: "会話",
  chatYou: "あなたの発言：",
  chatAgent: "アシスタントの返信：",
  chatLatest: "最新へ移動",

  chatMessage: "メッセージ",
  chatPlaceholder: "メッセージを入力",
  chatSend: "送信",
  chatStop: "停止",
  chatHeld:
    "送信していません。判断待ちのリクエストがあります。メッセージでは承認も却下もできません。",
  chatShowRequest: "リクエストを表示",
  chatWithdraw: "取り下げて送信",

  chatCopy: "返信をコピー",
  chatCopyCode: "コードをコピー",
  chatCopied: "コピーしました",
  chatCopyFailed: "コピーできませんでした",
  chatImageBlocked: "読み込んでいない画像",

  chatLoading: "会話を読み込み中…",
  chatWorking: "処理中…",
  chatStopped: "停止しました。すでに始まった処理は完了する場合があります。",
  chatToolRunning: "{tool}：実行中",
  chatToolDone: "{tool}：応答あり",
  chatToolFailed: "{tool}：エラー",
  chatToolSilent: "{tool}：結果なし",

  chatUnavailable: "現在利用できません：{tools}",
  chatMore: "ほか{count}件",
  chatGuide: "操作する場所",
  chatGuideMenu: "メニュー",
  chatGuideButtons: "ボタン",
  chatGuideNote: "補足",
  chatGuideGo: "画面へ移動",

  chatErrorUnauthorized:
    "セッションが切れたか、アクセス権がありません。もう一度ログインしてください。",
  chatErrorHttp: "サーバーがエラーを返しました（{status}）。",
  chatErrorNetwork: "サーバーに接続できません。接続を確認してください。",
  chatErrorDropped: "返信の途中で接続が切れました。",
  chatErrorStalled: "サーバーからの応答が止まりました。",
  chatErrorUnreadable: "サーバーの応答を読み取れません。再ログインが必要な場合があります。",
  chatErrorTooLarge: "返信が大きすぎて表示できません。",
  chatErrorAgent: "アシスタントは処理を完了できませんでした。",
  chatErrorHistory: "これまでのメッセージを読み込めませんでした。",
  chatResend: "再送信",
  chatReload: "再読み込み",
};
