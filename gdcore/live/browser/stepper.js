// The Step and Play buttons. `slider` has index, count and goTo(index).

const PLAY_MS = 6000; // a whole run, unless that would be slower than SLOWEST_STEP_MS a step
const SLOWEST_STEP_MS = 600;

class Stepper {
  constructor(slider, stepButton, playButton) {
    Object.assign(this, { slider, playButton });
    stepButton.addEventListener("click", () => {
      this.pause();
      slider.goTo((slider.index + 1) % slider.count);
    });
    playButton.addEventListener("click", () => (this.tick ? this.pause() : this.play()));
  }

  play() {
    const { slider } = this;
    if (slider.index === slider.count - 1) slider.goTo(0);
    this.playButton.textContent = "Pause";
    let due = performance.now();
    const advance = (now) => {
      const pace = Math.min(SLOWEST_STEP_MS, PLAY_MS / slider.count);
      const steps = Math.floor((now - due) / pace);
      if (steps > 0) {
        due += steps * pace;
        slider.goTo(Math.min(slider.count - 1, slider.index + steps));
      }
      if (slider.index === slider.count - 1) this.pause();
      else this.tick = requestAnimationFrame(advance);
    };
    this.tick = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.tick);
    this.tick = null;
    this.playButton.textContent = "Play";
  }
}
