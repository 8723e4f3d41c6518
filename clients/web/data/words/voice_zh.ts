import type { VoiceWords } from "./voice_en.ts";

export const voiceZh: VoiceWords = {
  call: "通话",
  mute: "静音",
  camera: "摄像头",
  shareScreen: "共享屏幕",
  devices: "设备",
  stop: "停止接听通话",
  walkUp: "走到名字旁有麦克风标志的人身边即可通话。",
  walkIn: "走进会议区域即可加入。",
  inCallWith: (names) => `正在与 ${names.join("、")} 通话`,
  you: "你",
  someone: "某人",
  screenOf: (name) => `${name}（屏幕）`,
  isMuted: "已静音",
  connecting: "正在连接…",
  meeting: "会议",
  kinds: { microphone: "麦克风", camera: "摄像头", speaker: "扬声器" },
  unnamedDevice: (number) => `设备 ${number}`,

  adviceTitle: "语音通话",
  theDevice: { microphone: "麦克风", camera: "摄像头" },
  refused: (device) =>
    `本页面未获准使用你的${device}。请点击网址旁的图标允许使用，并检查系统的隐私设置，然后重试。`,
  notFound: (device) => `未找到${device}。请连接设备后重试。`,
  inUse: (device) => `${device}无法启动。请关闭正在使用它的其他程序，然后重试。`,
  noScreen: "无法共享屏幕。请在系统的隐私设置中允许此浏览器录制屏幕。",
  notHttps: "浏览器只允许 HTTPS 页面使用麦克风。请用 https:// 打开本站，或请站长启用 HTTPS。",
  noWebRtc: "此浏览器无法通话。请在设置中启用 WebRTC，或换用其他浏览器。",
  cannotReach: (names) =>
    `无法连接到 ${names.join("、")}，仍在重试。可能是防火墙或 VPN 所致：请换个网络，或告知站长。`,
};
