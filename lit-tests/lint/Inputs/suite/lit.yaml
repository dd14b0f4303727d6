root: true
features: {has-gpu: false, gfx900: true}
