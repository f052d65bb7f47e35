ALTER TABLE "users" DROP CONSTRAINT "users_email_unique";--> statement-breakpoint
CREATE INDEX "users_by_email" ON "users" USING btree ("email");--> statement-breakpoint
-- Setting a password could change a verified address and leave it marked so. Single sign-on marks it again.
UPDATE "users" SET "email_verified" = false WHERE "id" IN (SELECT "user_id" FROM "user_accounts" WHERE "provider_id" = 'credential');
