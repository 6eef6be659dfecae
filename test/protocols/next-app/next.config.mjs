export default {
  // React and the kit's dependencies are in the repository's own node_modules.
  turbopack: { root: process.env.REPOSITORY_ROOT },
  // `tsc` checks these files, with the kit's sources.
  typescript: { ignoreBuildErrors: true },
};
