import type { JSX } from 'preact';

const RING = 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18';

const PATHS = {
  alert: `${RING}M12 7.5v5M12 16.2v.1`,
  back: 'M14 6l-6 6l6 6',
  ban: `${RING}M5.7 5.7l12.6 12.6`,
  check: 'M5 12.5l4.5 4.5L19 7.5',
  chevron: 'M6 9l6 6l6-6',
  close: 'M6 6l12 12M18 6L6 18',
  down: 'M12 5v14M6 13l6 6l6-6',
  download: 'M12 4v11M7 10l5 5l5-5M5 20h14',
  file: 'M14 3H6v18h13V8zM14 3v5h5M9.5 13h6M9.5 17h6',
  info: `${RING}M12 11.5v5M12 7.7v.1`,
  key: 'M8 11a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M11.3 12.3L20 3.5M16.5 7l3 3',
  moon: 'M20 14.5A8.5 8.5 0 0 1 9.5 4A8.5 8.5 0 1 0 20 14.5',
  pin: 'M9 4h6v6l3 4H6l3-4zM12 14v6',
  plus: 'M12 5v14M5 12h14',
  refresh: 'M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5',
  search: 'M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14M16 16l4.5 4.5',
  sliders: 'M4 8h16M4 16h16M9 5v6M15 13v6',
  sun: 'M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M19 19l-1.4-1.4M5 19l1.4-1.4M19 5l-1.4 1.4',
  swap: 'M4 8h15M15 4l4 4l-4 4M20 16H5M9 12l-4 4l4 4',
  up: 'M12 19V5M6 11l6-6l6 6',
  upload: 'M12 16V5M7 10l5-5l5 5M5 20h14',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
