import { INTERVALS, type Playback } from "../control/playback.ts";
import { count } from "./figures.ts";
import { IconButton } from "./icon.tsx";

export function Transport({ playback }: { playback: Playback }) {
  const [step, steps] = [playback.step.value, playback.steps.value];
  const playing = playback.playing.value;
  const interval = playback.interval.value;
  return (
    <section class="transport" aria-label="Playback">
      <span class="buttons">
        <IconButton icon="first" label="To the beginning" onClick={() => playback.seek(0)} />
        <IconButton icon="back" label="Step back" onClick={() => playback.stepBy(-1)} />
        <IconButton
          class="primary"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={() => playback.toggle()}
        />
        <IconButton icon="forward" label="Step forward" onClick={() => playback.stepBy(1)} />
        <IconButton icon="last" label="To the end" onClick={() => playback.finish()} />
      </span>
      <input
        type="range"
        aria-label="Step"
        max={steps}
        value={step}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="step">{`Step ${count(step)} of ${count(steps)}`}</span>
      <select
        aria-label="Interval"
        value={interval}
        onChange={(event) => {
          playback.interval.value = Number(event.currentTarget.value);
        }}
      >
        {[...new Set([...INTERVALS, interval])].map((ms) => (
          <option key={ms} value={ms}>
            {ms} ms a step
          </option>
        ))}
      </select>
    </section>
  );
}
