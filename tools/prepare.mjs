// npm runs this to install from git and to pack; npm 10 does so even under --ignore-scripts.
if (process.env.npm_config_ignore_scripts !== 'true') await import('./build.mjs');
