import type { Message } from "../message.js";
import type { chatEnglish } from "./en.js";

/** Model-written. */
export const chatKorean: Record<keyof typeof chatEnglish, Message> = {
  chatTitle: "어시스턴트",
  chatGreeting: "무엇을 도와드릴까요?",
  chatOpen: "채팅 열기",
  chatOpenWaiting: "채팅 열기: 대기 중인 요청이 있습니다",
  chatClose: "채팅 닫기",
  chatNew: "새 대화",
  chatLog: "대화",
  chatYou: "내 메시지:",
  chatAgent: "어시스턴트 답변:",
  chatLatest: "최신 메시지로 이동",

  chatMessage: "메시지",
  chatPlaceholder: "메시지를 입력하세요",
  chatSend: "보내기",
  chatStop: "중지",
  chatHeld:
    "보내지 않았습니다. 결정을 기다리는 요청이 있으며, 메시지로는 승인하거나 거부할 수 없습니다.",
  chatShowRequest: "요청 보기",
  chatWithdraw: "요청을 철회하고 보내기",

  chatCopy: "답변 복사",
  chatCopyCode: "코드 복사",
  chatCopied: "복사됨",
  chatCopyFailed: "복사하지 못했습니다",
  chatImageBlocked: "불러오지 않은 이미지",

  chatLoading: "대화를 불러오는 중…",
  chatWorking: "처리 중…",
  chatStopped: "중지했습니다. 이미 시작된 작업은 계속 진행될 수 있습니다.",
  chatToolRunning: "{tool}: 진행 중",
  chatToolDone: "{tool}: 응답 받음",
  chatToolFailed: "{tool}: 오류 발생",
  chatToolSilent: "{tool}: 결과 없음",

  chatUnavailable: "지금은 사용할 수 없음: {tools}",
  chatMore: "그 외 {count}개",
  chatGuide: "작업 위치 안내",
  chatGuideMenu: "메뉴",
  chatGuideButtons: "버튼",
  chatGuideNote: "참고",
  chatGuideGo: "화면으로 이동",

  chatErrorUnauthorized: "세션이 만료되었거나 접근 권한이 없습니다. 다시 로그인하세요.",
  chatErrorHttp: "서버에서 오류가 발생했습니다({status}).",
  chatErrorNetwork: "서버에 연결할 수 없습니다. 연결 상태를 확인하세요.",
  chatErrorDropped: "답변이 끝나기 전에 연결이 끊어졌습니다.",
  chatErrorStalled: "서버가 응답하지 않습니다.",
  chatErrorUnreadable: "서버의 응답을 읽을 수 없습니다. 다시 로그인해야 할 수 있습니다.",
  chatErrorTooLarge: "답변이 너무 커서 표시할 수 없습니다.",
  chatErrorAgent: "어시스턴트가 작업을 마치지 못했습니다.",
  chatErrorHistory: "이전 메시지를 불러오지 못했습니다.",
  chatResend: "다시 보내기",
  chatReload: "다시 불러오기",
};
