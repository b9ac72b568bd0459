export const DOMAIN_URL = '/console/domains/:domain';
export const GROUP_URL = `${DOMAIN_URL}/groups/:group`;
